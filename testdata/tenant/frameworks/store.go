package shop

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

type Order struct {
	gorm.Model
	TenantID uint
	UserID   uint
	State    string
}

type Repo struct {
	db       *gorm.DB
	tenantID uint
}

func (r *Repo) scoped(ctx context.Context) *gorm.DB {
	return r.db.WithContext(ctx).Where("tenant_id = ?", r.tenantID)
}

func (r *Repo) Own(ctx context.Context, id uint) (o Order, err error) {
	err = r.scoped(ctx).First(&o, id).Error
	return
}

func (r *Repo) Remove(ctx context.Context, id uint) error {
	return r.db.WithContext(ctx).Delete(&Order{}, id).Error // want: tenant-query error
}

func (r *Repo) Count(ctx context.Context) (n int64) {
	r.db.Table("orders").Count(&n) // want: tenant-query error
	return
}

func (r *Repo) InSteps(state string) ([]*Order, error) {
	var out []*Order
	q := r.db.Model(&Order{})
	if state != "" {
		q = q.Where("state = ?", state)
	}
	q = q.Where(map[string]interface{}{"tenant_id": r.tenantID})
	var n int64
	q.Count(&n)
	return out, q.Find(&out).Error
}

func (r *Repo) Compared(id uint) error {
	return r.db.Transaction(func(tx *gorm.DB) error {
		var o Order
		if err := tx.First(&o, id).Error; err != nil {
			return err
		}
		if o.TenantID != r.tenantID {
			return gorm.ErrRecordNotFound
		}
		return tx.Model(&o).Update("state", "x").Error
	})
}

func (r *Repo) Raw(id uint) (o Order) {
	r.db.Raw("SELECT * FROM orders WHERE id = ?", id).Scan(&o) // want: tenant-query error
	return
}

func (r *Repo) Others() (o []Order) {
	r.db.Not("tenant_id = ?", r.tenantID).Find(&o) // want: tenant-query warning
	return
}

func FromKeys(c *gin.Context, db *gorm.DB) {
	tenantID := c.GetUint("tenant_id")
	_ = tenantID
	var o Order
	db.Where("id = ?", c.Param("id")).First(&o) // want: tenant-query error
}

func Mine(w http.ResponseWriter, r *http.Request, db *gorm.DB) {
	user := auth.UserFromContext(r.Context())
	var o []Order
	db.Where("user_id = ?", user.ID).Find(&o)
}

func FromRoute(w http.ResponseWriter, r *http.Request, db *gorm.DB) {
	tenant := TenantFrom(r.Context())
	id, err := strconv.Atoi(chi.URLParam(r, "id"))
	_, _ = tenant, err
	var o Order
	db.First(&o, id) // want: tenant-query error
}

func Active(db *gorm.DB) *gorm.DB { return db.Where("state = 'a'") }

func WrongScope(db *gorm.DB, tenantID uint) (o []Order) {
	db.Scopes(Active).Find(&o) // want: tenant-query warning
	return
}

func Move(db *gorm.DB, tenantID, id uint) {
	db.Model(&Order{}).Where("id = ?", id).Updates(Order{TenantID: tenantID}) // want: tenant-query error
}

func Generic(db *gorm.DB, tenantID uint) {
	gorm.G[Order](db).Where("state = ?", "x").Find(context.TODO()) // want: tenant-query warning
}

func OfRow(db *gorm.DB, tenantID uint, o *Order) { db.Model(o).Update("state", "x") }

func ByField(db *gorm.DB, tenantID, id uint) {
	o := Order{}
	o.ID = id
	db.Delete(&o) // want: tenant-query error
}

func newest(db *gorm.DB, state string) (*gorm.DB, error) {
	if state == "" {
		return db, nil
	}
	return db.Where("state = ?", state), nil
}

func ThroughHelpers(db *gorm.DB, scope Scope, tenantID uint) (o []Order) {
	query, _ := newest(db.Model(&Order{}), "new")
	scope.Apply(query, tenantID).Find(&o)
	return
}
